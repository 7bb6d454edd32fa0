/** A run as one web page that asks nothing of any host. scripts/build-exhibit.ts makes its code. */
import { toBase64 } from '@exodus/bytes/base64.js';
import type { Frame } from '../../evaluation/frame.ts';
import EXHIBIT from '../../generated/exhibit.json' with { type: 'json' };
import { methodOf } from '../../methods/index.ts';
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { upTo, withoutText } from '../history.ts';
import type { Checkpoint, SavedRun } from '../record.ts';
import { writeRecording } from '../recording.ts';
import type { ExportOptions } from './kinds.ts';

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; font-src data:; img-src data:";

/** Enough for a smooth replay. */
const MOST_FRAMES = 25;

export function htmlFile(
  { record, checkpoint, history }: Omit<SavedRun, 'corpus'>,
  { withText = true, panel = 'all' }: ExportOptions,
): string {
  const shown = upTo(withText ? history : withoutText(history), checkpoint.step);
  if (shown.frames.length === 0) {
    throw new InputError(`"${record.name}" was trained without frames, so it has no maps to show.`);
  }
  const method = methodOf(record.settings);
  // Past step 0, only a model that lacks some of its weights downloads.
  const writes = method.rewrites === 'generated' && !method.downloads(record.settings, 1);
  if (panel === 'mixer' && !writes) {
    throw new InputError(
      `${method.label} is too large for a page, which can have no mixer for it.`,
    );
  }
  const recording = writeRecording({
    record,
    history: { ...shown, frames: fewOf(shown.frames) },
    checkpoint: writes && ['all', 'mixer'].includes(panel) ? withoutMoments(checkpoint) : null,
  });
  // All that a user wrote is inside the Base64, so none of it can be taken for markup.
  return `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Unbraid</title>
<link rel="icon" href="data:,">
<style>${EXHIBIT.style}</style>
<div id="root" data-panel="${panel}"></div>
<noscript>This figure needs JavaScript.</noscript>
<script id="recording" type="application/octet-stream">${toBase64(recording)}</script>
<script>${EXHIBIT.script}</script>
</html>
`;
}

function fewOf(frames: Frame[]): Frame[] {
  const count = Math.min(MOST_FRAMES, frames.length);
  return range(count).map((i) => frames[Math.round((i * (frames.length - 1)) / (count - 1 || 1))]);
}

/** It will never train, and zeros take no room in a zip. */
function withoutMoments({ method, ...rest }: Checkpoint): Checkpoint {
  const zeros = Object.entries(method.optimiser).map(([name, { shape, data }]) => [
    name,
    { shape, data: new Float32Array(data.length) },
  ]);
  return { ...rest, method: { ...method, optimiser: Object.fromEntries(zeros) } };
}
