import { useEffect, useRef } from 'react';
import { WithDimension } from './components/dimension-context';
import { Empty, PageHeader } from './components/page';
import { Restricted, WithRole } from './components/roles';
import { TopBar } from './components/top-bar';
import { Link, useAddress } from './navigation/router';
import { BatchPage } from './pages/batch/batch-page';
import { ChangePage } from './pages/definition/change-page';
import { DimensionPage, isDimensionTab } from './pages/dimension/dimension-page';
import { DimensionsPage } from './pages/dimensions/dimensions-page';
import { FactsPage } from './pages/facts/facts-page';
import { LoadPage } from './pages/load/load-page';
import { MemberPage } from './pages/member/member-page';
import { NewDimensionPage } from './pages/new-dimension/new-dimension-page';

export function App() {
  const [section = '', id = '', page = ''] = useAddress().pathname.split('/').slice(1);
  // The tabs of a dimension or a batch are one screen, so a change of tab keeps the focus and the scroll position.
  const screen = [section, id, section === 'dimensions' && !isDimensionTab(page) ? page : ''].join('/');
  const main = useRef<HTMLElement>(null);
  const shown = useRef(screen);

  useEffect(() => {
    if (shown.current === screen) return;
    shown.current = screen;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [screen]);

  return (
    <>
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <TopBar />
      <main id="main" key={screen} ref={main} tabIndex={-1}>
        <WithRole>{route(section, id, page) ?? <NotFound />}</WithRole>
      </main>
    </>
  );
}

function route(section: string, id: string, page: string) {
  if (section === '' || (section === 'dimensions' && !id)) return <DimensionsPage />;
  if (section === 'new')
    return (
      <Restricted to="admin">
        <NewDimensionPage />
      </Restricted>
    );
  if (section === 'facts') return <FactsPage />;
  if (section === 'batches' && id) return <BatchPage id={id} tab={page} />;
  const content = section === 'dimensions' ? routeInDimension(page) : undefined;
  return content && <WithDimension name={id}>{content}</WithDimension>;
}

function routeInDimension(page: string) {
  if (page === 'member') return <MemberPage />;
  if (page === 'load')
    return (
      <Restricted to="write">
        <LoadPage />
      </Restricted>
    );
  if (page === 'change')
    return (
      <Restricted to="admin">
        <ChangePage />
      </Restricted>
    );
  return isDimensionTab(page) ? <DimensionPage tab={page} /> : undefined;
}

function NotFound() {
  return (
    <>
      <PageHeader title="No such page" />
      <Empty title="The console has nothing at this address">
        Start again from <Link to="/">the dimensions</Link>.
      </Empty>
    </>
  );
}
