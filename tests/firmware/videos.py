import av
import numpy as np


def encode(path, size=(48, 64), first=0, sound=0, **options):
    """Two seconds of H.264 at 20 frames a second, numbered from `first`, and seconds of `sound`."""
    with av.open(path, "w", options=options) as file:
        codec = "mpeg4" if path.suffix == ".avi" else "h264"
        video = file.add_stream(codec, 20, height=size[0], width=size[1])
        audio = sound and file.add_stream("aac", 8000, layout="mono")
        noise = np.random.default_rng(0).integers(0, 256, (40, *size, 3), np.uint8)
        for number, pixels in enumerate(noise, first):
            frame = av.VideoFrame.from_ndarray(pixels)
            frame.pts = number
            file.mux(video.encode(frame))
        file.mux(video.encode())
        if audio:
            samples = np.zeros((1, 8000 * sound), np.float32)
            silence = av.AudioFrame.from_ndarray(samples, "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            file.mux(audio.encode(silence) + audio.encode())
    return path
