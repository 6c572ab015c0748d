// Whether a video still gives new pictures. Safari's `currentTime` runs on when it does not.
import { h } from "../core/dom.js";

const PATCH = 48; // side of the square that is compared, unscaled so that the sensor's grain shows

export class Pulse {
  constructor(video) {
    this.video = video;
    this.presented = false;
    this.playedTo = 0;
    this.patch = "";
    const canvas = h("canvas", { width: PATCH, height: PATCH });
    this.context = canvas.getContext("2d", { willReadFrequently: true });
    this.request = 0;
  }

  // Whether there has been a new picture since the last call.
  beats() {
    const { video, presented, playedTo } = this;
    [this.presented, this.playedTo] = [false, video.currentTime];
    if (!video.requestVideoFrameCallback) return video.currentTime !== playedTo;
    video.cancelVideoFrameCallback(this.request);
    this.request = video.requestVideoFrameCallback(() => (this.presented = true));
    // A browser may present no frames of a video that is out of sight, so the pixels have the last word.
    return presented || this.grainMoved();
  }

  grainMoved() {
    const { video, context, patch } = this;
    context.drawImage(video, video.videoWidth >> 1, video.videoHeight >> 1, PATCH, PATCH, 0, 0, PATCH, PATCH);
    this.patch = context.getImageData(0, 0, PATCH, PATCH).data.join();
    return this.patch !== patch;
  }
}
