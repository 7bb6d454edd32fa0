/** Starts an exported page. */
import './fonts.css';
import '../theme/theme.css';
import { fromBase64 } from '@exodus/bytes/base64.js';
import { createRoot } from 'react-dom/client';
import { PANELS } from '../../storage/export/kinds.ts';
import { readRecording } from '../../storage/recording.ts';
import { show } from '../../studio/exhibit.ts';
import { startTheme } from '../theme/theme.ts';
import { Exhibit } from './Exhibit.tsx';

const root = document.getElementById('root')!;
const recording = readRecording(fromBase64(document.getElementById('recording')!.textContent));
const hasModel = recording.checkpoint !== null;
const offered = PANELS.filter((panel) => hasModel || panel !== 'mixer');

const page = createRoot(root);
function draw(): void {
  const named = (name?: string): (typeof PANELS)[number] | undefined =>
    offered.find((panel) => panel === name);
  const panel = named(location.hash.slice(1)) ?? named(root.dataset.panel)!;
  page.render(<Exhibit {...{ panel, hasModel }} />);
}

document.title = recording.record.name;
startTheme();
show(recording);
addEventListener('hashchange', draw);
draw();
