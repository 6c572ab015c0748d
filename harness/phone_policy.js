// Runs the camera page's policy for harness/phones.py: a line of JSON in, a line out.
import { createInterface } from "node:readline";
import { Policy } from "../app/page/js/phone/policy.js";

const policy = new Policy();
for await (const line of createInterface({ input: process.stdin })) {
  const { time, width, height, pixels, encoded } = JSON.parse(line);
  if (encoded) policy.encoded(...encoded);
  const kind = policy.choose(time, { width, height, data: Buffer.from(pixels, "base64") });
  console.log(JSON.stringify([kind, policy.quality]));
}
