"""Fills two gaps in Wine 8. Only the rig's Python loads this; the product has no such patch."""

import sys

sys.modules["_wmi"] = None  # Wine's WMI hangs platform.uname()


class PatchTrio:
    """Wine has no SIO_BSP_HANDLE_SELECT, so trio is given the base socket in its place."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name != "trio._core._io_windows":
            return None
        others = (finder for finder in sys.meta_path if finder is not PatchTrio)
        spec = next(filter(None, (finder.find_spec(name, path) for finder in others)))
        load = spec.loader.exec_module

        def load_and_patch(module):
            load(module)
            original = module._get_underlying_socket
            module._get_underlying_socket = lambda socket, which=None: original(socket)

        spec.loader.exec_module = load_and_patch
        return spec


sys.meta_path.insert(0, PatchTrio)
