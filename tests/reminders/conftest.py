from tests.skills.conftest import zone

__all__ = ["zone"]
