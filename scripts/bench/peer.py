"""pipecat with its default turn-taking, on the pet's Whisper files and espeak-ng.

Runs in pipecat's own environment. Usage: peer.py WHISPER_FOLDER LLM_BASE_URL
"""

import asyncio
import sys

import numpy as np
import sherpa_onnx
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import TranscriptionFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.transports.local.audio import LocalAudioTransport, LocalAudioTransportParams
from pipecat.utils.time import time_now_iso8601
from pipecat.workers.runner import WorkerRunner


class Whisper(SegmentedSTTService):
    wants_wav_segments = False

    def __init__(self, folder):
        super().__init__()
        self._recognizer = sherpa_onnx.OfflineRecognizer.from_whisper(
            encoder=f"{folder}/encoder.int8.onnx",
            decoder=f"{folder}/decoder.int8.onnx",
            tokens=f"{folder}/tokens.txt",
            language="zh",
            num_threads=2,
            tail_paddings=10,
        )
        self._decode(bytes(8000))

    def _decode(self, audio):
        stream = self._recognizer.create_stream()
        stream.set_option("max_tokens_per_second", "12")
        stream.accept_waveform(16_000, np.frombuffer(audio, np.int16) / 32768)
        self._recognizer.decode_stream(stream)
        return stream.result.text

    async def run_stt(self, audio):
        if text := await asyncio.to_thread(self._decode, audio):
            yield TranscriptionFrame(text, "", time_now_iso8601())


class Espeak(TTSService):
    def __init__(self):
        super().__init__(push_start_frame=True, push_stop_frames=True)

    async def run_tts(self, text, context_id):
        async def render():
            process = await asyncio.create_subprocess_exec(
                *("espeak-ng", "-v", "cmn-latn-pinyin", "--stdout"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
            )
            yield (await process.communicate(text.encode()))[0][44:]

        async for frame in self._stream_audio_frames_from_iterator(
            render(), in_sample_rate=22_050, context_id=context_id
        ):
            yield frame


async def main(whisper, base_url):
    logger.remove()
    params = LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True)
    transport = LocalAudioTransport(params)
    user, assistant = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    llm = OpenAILLMService(api_key="none", base_url=base_url)
    stages = [transport.input(), Whisper(whisper), user, llm, Espeak(), transport.output()]
    worker = PipelineWorker(Pipeline([*stages, assistant]), idle_timeout_secs=None)

    @worker.event_handler("on_pipeline_started")
    async def say_ready(*_):
        print("ready", flush=True)

    await WorkerRunner().run(worker)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
