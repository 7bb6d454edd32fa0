/** The last frame of some recordings as an SVG: a row of maps each, point for point as the studio has them. */
import { existsSync, readFileSync } from 'node:fs';
import { laidOut, type Layout, type Space } from '../../src/evaluation/frame.ts';
import { readRecording, type Recording } from '../../src/storage/recording.ts';
import { recordingIn } from './recordings.ts';

const [SIDE, MARGIN, HEADING, LEGEND] = [300, 12, 22, 32];
const PANELS: [Space, Layout, title: string][] = [
  ['style', 'tsne', 'style, t-SNE'],
  ['style', 'principal', 'style, principal components'],
  ['content', 'tsne', 'content, t-SNE'],
];
const THEME = new URL('../../src/ui/theme/theme.css', import.meta.url);

export interface MappedExperiment {
  experiment: string;
  label: string;
}

/** Null until one of the experiments has a recording in `folder`. All are of one corpus. */
export function mapPlot(mapped: MappedExperiment[], folder: string): string | null {
  const rows = mapped.flatMap(({ experiment, label }) => {
    const path = recordingIn(folder, experiment, 1);
    return existsSync(path) ? { label, ...readRecording(readFileSync(path)) } : [];
  });
  if (rows.length === 0) return null;
  const colours = readFileSync(THEME, 'utf8').match(/(?<=--style-\d: light-dark\()#\w+/g)!;
  const { styles } = rows[0].record.corpus;
  const [width, height] = [PANELS.length * SIDE, LEGEND + rows.length * (HEADING + SIDE)];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="#333">`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    ...styles.map(
      (name, style) =>
        `<text x="${MARGIN + (style * width) / styles.length}" y="20" fill="${colours[style]}">● ${name}</text>`,
    ),
    ...rows.flatMap((row, i) =>
      PANELS.flatMap(([space, layout, title], j) => [
        `<g transform="translate(${j * SIDE} ${LEGEND + HEADING + i * (HEADING + SIDE)})">`,
        `<text x="${MARGIN}" y="-2">${row.label}: ${title}</text>`,
        `<rect x="4" y="4" width="${SIDE - 8}" height="${SIDE - 8}" fill="none" stroke="#e4e4e4"/>`,
        dots(row, space, layout, colours),
        '</g>',
      ]),
    ),
    '</svg>\n',
  ].join('\n');
}

/** Both axes have one scale, so that a thin space looks thin. */
function dots({ history }: Recording, space: Space, layout: Layout, colours: string[]): string {
  const { positions } = laidOut(history.frames.at(-1)!.maps[space]!, layout);
  const scale = (SIDE / 2 - MARGIN) / Math.max(...positions.map(Math.abs));
  const at = (value: number): number => Math.round(SIDE / 2 + scale * value);
  return history.sample
    .map(
      ({ style }, i) =>
        `<circle cx="${at(positions[2 * i])}" cy="${at(-positions[2 * i + 1])}" r="2" fill="${colours[style]}"/>`,
    )
    .join('');
}
