"""The named speakers of the neural voices."""

from voice_pet.errors import ModelError
from voice_pet.locales import Locale, Text
from voice_pet.speech.voicing import UNKNOWN_VOICE

# In the order of Kokoro 1.0's voices.bin. The first letter is the language: a and b are English.
KOKORO_SPEAKERS = (  # noqa: SIM905
    "af_alloy af_aoede af_bella af_heart af_jessica af_kore af_nicole af_nova af_river af_sarah "
    "af_sky am_adam am_echo am_eric am_fenrir am_liam am_michael am_onyx am_puck am_santa "
    "bf_alice bf_emma bf_isabella bf_lily bm_daniel bm_fable bm_george bm_lewis ef_dora em_alex "
    "ff_siwis hf_alpha hf_beta hm_omega hm_psi if_sara im_nicola jf_alpha jf_gongitsune jf_nezumi "
    "jf_tebukuro jm_kumo pf_dora pm_alex pm_santa zf_xiaobei zf_xiaoni zf_xiaoxiao zf_xiaoyi "
    "zm_yunjian zm_yunxi zm_yunxia zm_yunyang"
).split()
ONLY_SPEAKER = "default"

_KOKORO_DEFAULT = Text("zf_xiaoxiao", "af_heart")
_KOKORO_LANGUAGES = Text("z", "ab")


def speaker_names(kind: str, locale: Locale) -> list[str]:
    """The speakers that suit the locale, the default first."""
    if kind != "kokoro":
        return [ONLY_SPEAKER]
    names = (name for name in KOKORO_SPEAKERS if name[0] in _KOKORO_LANGUAGES(locale))
    return sorted(names, key=lambda name: name != _KOKORO_DEFAULT(locale))


def speaker_number(kind: str, wanted: str, locale: Locale) -> int:
    suited = speaker_names(kind, locale)
    every = KOKORO_SPEAKERS if kind == "kokoro" else suited
    name = wanted.lower() or suited[0]
    if name not in every:
        raise ModelError(
            "unknown_voice", UNKNOWN_VOICE.format(name=wanted, names=", ".join(suited))
        )
    return every.index(name)
