import numpy as np

from voice_pet.sound import Sound


def tone(seconds, rate=16_000, hertz=440):
    wave = 0.3 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    return Sound(wave.astype(np.float32), rate)


def pitch(sound):
    return np.abs(np.fft.rfft(sound.samples)).argmax() / sound.seconds
