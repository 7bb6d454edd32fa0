/** What the page shows before any files are given: how to give them, and the catalogue. */
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { CATALOGUE } from '../../corpus/catalogue.ts';
import { Button } from '../kit/index.ts';
import { fetchEntry } from './new-corpus.ts';
import { Pickers } from './Pickers.tsx';

const SHAPES = [
  {
    title: 'A table of pairs',
    sample: 'formal,       casual\nGood evening, hey there\nI am unwell,  feeling rough',
  },
  {
    title: 'Sentences with labels',
    sample: 'text,          label\nLoved it!,     positive\nCold and late, negative',
  },
  {
    title: 'A file or a folder a style',
    sample: 'train.formal   train.casual\nausten/emma.txt\nwells/the-time-machine.txt',
  },
];

export function Sources(): ReactNode {
  return (
    <>
      <section className="data-welcome card">
        <h1>Drop your text anywhere</h1>
        <p className="muted">
          Text, CSV, TSV, Excel, JSON, Parquet or TMX, loose or zipped, in two styles or more. You
          see how it was read before it is stored, and it never leaves this machine.
        </p>
        <Pickers />
        <ul className="data-shapes row wrap">
          {SHAPES.map(({ title, sample }) => (
            <li key={title}>
              <span className="small muted">{title}</span>
              <pre>{sample}</pre>
            </li>
          ))}
        </ul>
      </section>
      <h2 className="eyebrow">Or download one of the papers’ corpora, from GitHub</h2>
      <ul className="data-catalogue">
        {CATALOGUE.map((entry) => (
          <li key={entry.id} className="card padded stack">
            <div className="row">
              <h3>{entry.title}</h3>
              <Button
                className="push"
                size="small"
                icon={Download}
                aria-label={`Download ${entry.title}`}
                onClick={() => fetchEntry(entry)}
              >
                Download
              </Button>
            </div>
            <p>{entry.about}</p>
            <p className="small muted">
              <strong>Credit</strong> {entry.credit}
            </p>
            <p className="small muted">
              <strong>Terms</strong> {entry.terms}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}
