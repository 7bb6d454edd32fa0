/** The frame round every page. Each page's code is fetched when it is first opened. */
import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { DropAnywhere } from './data/DropAnywhere.tsx';
import { Boundary, Loading } from './kit/index.ts';
import { useRoute, type Page } from './route.ts';
import { Header, Title } from './shell/Header.tsx';
import { Notices } from './shell/Notices.tsx';
import { usePresenting } from './shell/presenting.ts';
import TrainPage from './train/TrainPage.tsx';
import './shell/shell.css';

const VIEWS: Record<Page, ComponentType> = {
  data: lazy(() => import('./data/DataPage.tsx')),
  train: TrainPage,
  compare: lazy(() => import('./compare/ComparePage.tsx')),
  learn: lazy(() => import('./learn/LearnPage.tsx')),
};

export function App(): ReactNode {
  const page = useRoute();
  const presenting = usePresenting();
  const View = VIEWS[page];
  return (
    <div className="app column">
      <Title page={page} />
      {!presenting && <Header page={page} />}
      <main key={page}>
        <Boundary>
          <Suspense fallback={<Loading>Opening the page</Loading>}>
            <View />
          </Suspense>
        </Boundary>
      </main>
      <Notices />
      <DropAnywhere />
    </div>
  );
}
