/** Starts the studio and draws it. */
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/source-serif-4/wght.css';
import './theme/theme.css';
import { createRoot } from 'react-dom/client';
import { keepOffline } from '../studio/offline.ts';
import { stayAwakeWhileTraining, studio, warnBeforeLosingSteps } from '../studio/studio.ts';
import { App } from './App.tsx';
import { attempt } from './kit/index.ts';
import { startTheme } from './theme/theme.ts';

startTheme();
stayAwakeWhileTraining();
warnBeforeLosingSteps();
attempt(() => studio.start());
const announce = (text: string) => (): void => studio.notify({ tone: 'info', text });
keepOffline(
  announce('A new version is ready. It starts once you have closed every Unbraid tab.'),
  announce('Unbraid is stored in this browser, and now works offline.'),
);
createRoot(document.getElementById('root')!).render(<App />);
