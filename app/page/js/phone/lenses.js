// Which of a phone's cameras to film with. `facingMode` alone may give the ultra-wide or the telephoto.

const ANDROID = /(\d+), facing/; // "camera2 0, facing back", in every language

const facesBack = (device) =>
  device.getCapabilities?.().facingMode?.includes("environment") ||
  /back|rear|trasera|posterior/i.test(device.label);

// Android's main lens has the lowest number. An iPhone's has the shortest name: the others add to it.
const rank = ({ label }) => Number(ANDROID.exec(label)?.[1] ?? label.length);

// The rear cameras, the main one first. A laptop has none, so all of its cameras count.
export function lensesAmong(devices) {
  const cameras = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  const rear = cameras.filter(facesBack);
  return rear.length ? rear.sort((one, other) => rank(one) - rank(other)) : cameras;
}

// `chosen` is known by its label too, as Safari changes the ids between visits.
export const preferred = (lenses, chosen) =>
  lenses.find(({ deviceId }) => deviceId === chosen?.deviceId) ??
  lenses.find(({ label }) => label === chosen?.label) ??
  lenses[0];
