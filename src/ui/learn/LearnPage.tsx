/** The idea, experiments to run, and what each method and score means. */
import { lazy, useEffect, useRef, type ReactNode } from 'react';
import { METHODS } from '../../methods/index.ts';
import { Button } from '../kit/index.ts';
import { Drawing } from '../model/Drawing.tsx';
import { useAddress } from '../route.ts';
import { Experiments } from './Experiments.tsx';
import { FIGURES, linkTo } from './figure-list.ts';
import { Figures } from './Figures.tsx';
import { Idea } from './Idea.tsx';
import { Scores } from './Scores.tsx';
import './learn.css';

const Projection = lazy(() => import('./Projection.tsx'));

const SECTIONS = [
  { id: 'idea', title: 'The idea', Body: Idea },
  { id: 'experiments', title: 'Experiments', Body: Experiments },
  { id: 'figures', title: 'The papers’ figures', Body: Figures },
  { id: 'methods', title: 'The methods', Body: Methods },
  { id: 'scores', title: 'The scores', Body: Scores },
];

/** Not a link, since the address's fragment is taken by the page's route. */
function goTo(id: string): void {
  const heading = document.getElementById(id)!;
  heading.scrollIntoView();
  heading.focus({ preventScroll: true });
}

export default function LearnPage(): ReactNode {
  const { hash } = new URL(useAddress());
  const figure = FIGURES.find((own) => linkTo(own) === hash);
  const last = useRef(figure);
  useEffect(() => {
    // Back from a figure, the reader is where they left.
    if (last.current && !figure) document.getElementById(last.current.name)?.focus();
    last.current = figure;
  }, [figure]);
  return figure ? <Projection key={figure.name} figure={figure} /> : <Article />;
}

function Article(): ReactNode {
  return (
    <div className="learn">
      <nav aria-label="On this page">
        {SECTIONS.map(({ id, title }) => (
          <Button key={id} variant="quiet" onClick={() => goTo(id)}>
            {title}
          </Button>
        ))}
      </nav>
      <article>
        <h1>Can a network tell what is said from how it is said?</h1>
        {SECTIONS.map(({ id, title, Body }) => (
          <section key={id} aria-labelledby={id}>
            <h2 id={id} tabIndex={-1}>
              {title}
            </h2>
            <Body />
          </section>
        ))}
      </article>
    </div>
  );
}

function Methods(): ReactNode {
  const methods = Object.values(METHODS).toSorted((a, b) => a.lesson.place - b.lesson.place);
  return methods.map((method) => (
    <div key={method.label} className="lesson">
      <h3>{method.label}</h3>
      <p>{method.lesson.text}</p>
      <details>
        <summary>Diagram</summary>
        <figure className="learn-drawing">
          <Drawing method={method} />
        </figure>
      </details>
    </div>
  ));
}
