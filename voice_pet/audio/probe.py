"""Prints the sound devices as JSON. It runs as a child, so that open streams are not disturbed."""

import json

if __name__ == "__main__":
    import sounddevice

    default_api = sounddevice.query_hostapis(sounddevice.default.hostapi)
    print(json.dumps([sounddevice.query_devices(), default_api]))
