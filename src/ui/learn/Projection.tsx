/** One of the papers' figures, replayed from its recordings in a presenter's type and by its keys. */
import { X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { SPACES, strongestProbe, type SampleSentence } from '../../evaluation/frame.ts';
import type { Recording } from '../../storage/recording.ts';
import { Button, Callout, formatNumber, IconButton, Loading, useAsync } from '../kit/index.ts';
import { navigate } from '../route.ts';
import { setPresenting } from '../shell/presenting.ts';
import { MapFigure } from '../train/maps/MapFigure.tsx';
import { MapTools } from '../train/maps/MapTools.tsx';
import { MarkingWords } from '../train/maps/MarkingWords.tsx';
import { SelectedPair } from '../train/maps/Selected.tsx';
import { shiftFrames, toggleReplay } from '../train/playback.ts';
import { Replay } from '../train/Replay.tsx';
import { SceneContext, useSceneOf } from '../train/scene.ts';
import { Shortcuts } from '../train/Shortcuts.tsx';
import { showRecording, useView } from '../train/view.ts';
import { useStudio } from '../useStudio.ts';
import { ByEpoch } from './ByEpoch.tsx';
import { Claims, Verdict } from './Claims.tsx';
import type { PaperFigure } from './figure.ts';
import { fetchRecording, sentencesOf } from './recordings.ts';
import '../train/stage.css';
import './projection.css';

const leave = (): void => navigate('learn');

export default function Projection({ figure }: { figure: PaperFigure }): ReactNode {
  const [tries, setTries] = useState(0);
  const { value: recordings, error } = useAsync(`${tries}`, (signal) =>
    Promise.all(figure.runs.map(({ recording }) => fetchRecording(recording, signal))),
  );
  const first = recordings?.[0];
  const frames = first?.history.frames ?? null;
  // Until then the view is of a run, whose selected sentence means nothing here.
  const isShown = useView((view) => view.recording === frames);
  useEffect(() => {
    showRecording(frames);
    return () => showRecording(null);
  }, [frames]);
  useEffect(() => {
    setPresenting(true);
    return () => setPresenting(false);
  }, []);
  const hasCorpus = useStudio(({ corpora }) =>
    corpora.some(({ id }) => id === first?.record.corpus.id),
  );
  const sentences = useAsync(hasCorpus ? 'sentences' : null, () => sentencesOf(first!));

  return (
    <div className="projection">
      <header className="row baseline">
        <h1>{figure.title}</h1>
        <span className="small muted truncate">{figure.source}</span>
        <IconButton className="push" icon={X} label="Back to Learn" onClick={leave} />
      </header>
      <div className="projection-stage column">
        {error && (
          <Callout
            tone="error"
            actions={<Button onClick={() => setTries(tries + 1)}>Try again</Button>}
          >
            {error}
          </Callout>
        )}
        {!error && !(recordings && isShown) && <Loading>Fetching the recording</Loading>}
        {recordings && isShown && (
          <Stage {...{ figure, recordings }} sample={sentences.value ?? first!.history.sample} />
        )}
      </div>
      <aside className="scrolls" aria-label="Whether it reproduced">
        <div className="row baseline">
          <Verdict figure={figure} />
          <span className="small muted">on the test split</span>
        </div>
        <Claims figure={figure} />
        {figure.published && first && <ByEpoch published={figure.published} recording={first} />}
        <p className="small muted">
          {figure.caveat} The maps and the scores under them are of validation sentences.
        </p>
        {sentences.error && <Callout tone="error">{sentences.error}</Callout>}
        {first && !hasCorpus && (
          <p className="small muted">
            To read the sentences, download {figure.corpus} under <a href="#/data">Data</a>.
          </p>
        )}
      </aside>
      <Shortcuts play={toggleReplay} forward={() => shiftFrames(1)} leave={leave} />
    </div>
  );
}

interface StageProps {
  figure: PaperFigure;
  recordings: Recording[];
  sample: SampleSentence[];
}

function Stage({ figure, recordings, sample }: StageProps): ReactNode {
  const [{ record, history }] = recordings;
  const scene = useSceneOf(record, sample, history.frames);
  return (
    <SceneContext value={scene}>
      <Replay run={{ record, history, step: scene.newest!.step }} />
      <section className="maps card" aria-label="Maps">
        <div className="projection-maps">
          {figure.runs.map(({ label }, i) => (
            <RunMaps key={i} recording={recordings[i]} {...{ label, sample }} />
          ))}
        </div>
        <MapTools frame={scene.frame!} />
        <MarkingWords />
        <SelectedPair hasMixer={false} />
      </section>
    </SceneContext>
  );
}

interface RunMapsProps {
  label?: string;
  recording: Recording;
  sample: SampleSentence[];
}

function RunMaps({ label, recording: { record, history }, sample }: RunMapsProps): ReactNode {
  const scene = useSceneOf(record, sample, history.frames);
  const frame = scene.frame!;
  return (
    <SceneContext value={scene}>
      {SPACES.map((space) => {
        const scores = frame.scores[space]!;
        const probe = strongestProbe(scores);
        return (
          <MapFigure key={space} of={label} {...{ frame, space }}>
            <p className="map-score small muted">
              V-measure <b className="number">{formatNumber(scores.vMeasure.value, 2)}</b>, probe{' '}
              <b className="number">{formatNumber(probe.value, 2)}</b> (chance{' '}
              {formatNumber(probe.chance, 2)})
            </p>
          </MapFigure>
        );
      })}
    </SceneContext>
  );
}
