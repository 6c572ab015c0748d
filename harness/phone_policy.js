// Runs the camera page's policy for harness/phones.py: a line of JSON in, a line out.
import { createInterface } from "node:readline";
import { inPixels } from "../app/page/js/phone/parts.js";
import { Policy } from "../app/page/js/phone/policy.js";

const policy = new Policy();
for await (const line of createInterface({ input: process.stdin })) {
  const { time, width, height, pixels, size, encoded } = JSON.parse(line);
  if (encoded) policy.encoded(...encoded);
  const kind = policy.choose(time, { width, height, data: Buffer.from(pixels, "base64") });
  const boxes = kind === "parts" ? policy.boxes.map((box) => inPixels(box, { width, height }, size)) : [];
  console.log(JSON.stringify([kind, policy.quality, boxes]));
}
