// Films the world. A film cannot change its size, so it is taken from a copy that keeps the first.

import { download } from "./files.ts";
import { mention, worldCanvas } from "./studio.ts";

let recorder: MediaRecorder | undefined;

function copyWorld(pen: CanvasRenderingContext2D): void {
  const { width, height } = pen.canvas;
  const scale = Math.min(width / worldCanvas.width, height / worldCanvas.height);
  const [across, down] = [worldCanvas.width * scale, worldCanvas.height * scale];
  pen.fillRect(0, 0, width, height);
  pen.drawImage(
    worldCanvas,
    Math.floor((width - across) / 2),
    Math.floor((height - down) / 2),
    across,
    down,
  );
}

export function toggleRecording(): void {
  if (recorder) return recorder.stop();
  const mimeType = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"].find((type) =>
    window.MediaRecorder?.isTypeSupported(type),
  );
  if (!mimeType) return mention("tell", { notice: "This browser cannot record a film." });
  // Encoders want even sides.
  const [width, height] = [worldCanvas.width, worldCanvas.height].map((side) => side + (side % 2));
  const copy = Object.assign(document.createElement("canvas"), { width, height });
  const pen = copy.getContext("2d", { alpha: false })!;
  const stream = copy.captureStream(60);
  const pieces: Blob[] = [];
  const started = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 12e6 });
  started.addEventListener("dataavailable", (event) => pieces.push(event.data));
  started.addEventListener("stop", () => {
    for (const track of stream.getTracks()) track.stop();
    recorder = undefined;
    mention("recording", { recording: false });
    const film = new Blob(pieces, { type: mimeType });
    if (film.size > 0) download(film, mimeType.includes("mp4") ? "mp4" : "webm");
    else mention("tell", { notice: "The film was too short to have a picture." });
  });
  (recorder = started).start();
  mention("recording", { recording: true });
  const follow = (): void => {
    if (recorder !== started) return;
    copyWorld(pen);
    requestAnimationFrame(follow);
  };
  follow();
}
