/** The pages, how the studio is computing and saving, and what applies to all of it. */
import { Check, Moon, Presentation, Sun } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button, capitalised, formatDuration, IconButton } from '../kit/index.ts';
import { navigate, PAGES, type Page } from '../route.ts';
import { ShareButton } from '../share/ShareButton.tsx';
import { chooseTheme, useTheme } from '../theme/theme.ts';
import { selectedRun, useStudio } from '../useStudio.ts';
import logo from './logo.svg';
import { MachineButton } from './Machine.tsx';
import { setPresenting } from './presenting.ts';

export function Header({ page }: { page: Page }): ReactNode {
  const hasRun = useStudio((state) => state.selectedId !== null);
  const dark = useTheme() === 'dark';
  return (
    <header className="header row">
      <span className="brand row">
        <img src={logo} alt="" />
        <span>Unbraid</span>
      </span>
      <nav aria-label="Pages">
        {PAGES.map((name) => (
          <a key={name} href={`#/${name}`} aria-current={name === page ? 'page' : undefined}>
            {capitalised(name)}
          </a>
        ))}
      </nav>
      <div className="header-tools row">
        <Saved />
        <MachineButton />
        <Button
          variant="quiet"
          id="present"
          icon={Presentation}
          disabled={!hasRun}
          onClick={() => {
            navigate('train');
            setPresenting(true);
          }}
        >
          Present
        </Button>
        <Share />
        <IconButton
          icon={dark ? Sun : Moon}
          label={dark ? 'Use the light theme' : 'Use the dark theme'}
          onClick={() => chooseTheme(dark ? 'light' : 'dark')}
        />
      </div>
    </header>
  );
}

/** A run goes on in a hidden tab, where its title is all that can be seen of it. */
export function Title({ page }: { page: Page }): ReactNode {
  const percent = useStudio(({ runs }) => {
    const run = runs.find(({ status }) => status === 'training');
    return run && Math.floor((100 * run.step) / run.record.settings.steps);
  });
  const state = percent === undefined ? capitalised(page) : `${percent}% trained`;
  return <title>{`${state} · Unbraid`}</title>;
}

function Share(): ReactNode {
  return <ShareButton run={useStudio(selectedRun)} />;
}

function Saved(): ReactNode {
  const savedAt = useStudio((state) => selectedRun(state)?.savedAt ?? null);
  const inMemory = useStudio((state) => state.storage?.inMemory);
  const training = useStudio((state) => selectedRun(state)?.status === 'training');
  if (inMemory) return <span className="saved small unsaved">Not saved: storage is blocked</span>;
  if (savedAt === null) return null;
  return (
    <span className="saved row small muted number">
      <Check aria-hidden />
      Saved {training && <Ago time={savedAt} />}
    </span>
  );
}

function Ago({ time }: { time: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return `${formatDuration((now - time) / 1000)} ago`;
}
