import type { ReactNode } from 'react';
import { Link, useAddress } from '../navigation/router';

type Place = [label: string, to: string];

interface PageHeaderProps {
  title: string;
  /** The pages above this one. */
  trail?: Place[];
  summary?: ReactNode;
  /** What can be done on the page. */
  children?: ReactNode;
}

export function PageHeader({ title, trail = [], summary, children }: PageHeaderProps) {
  return (
    <header className="page-header">
      <title>{`${title} · Dimkeeper`}</title>
      <div>
        {trail.length > 0 && (
          <nav className="trail" aria-label="Breadcrumb">
            {trail.map(([label, to]) => (
              <Link key={to} to={to}>
                {label}
              </Link>
            ))}
          </nav>
        )}
        <h1>{title}</h1>
        {summary && <p className="summary">{summary}</p>}
      </div>
      <div className="actions">{children}</div>
    </header>
  );
}

/** The address's parameters go along, so that each tab is found as it was left. */
export function Tabs({ label, tabs, current }: { label: string; tabs: Place[]; current: string }) {
  const { search } = useAddress();
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(([name, to]) => (
        <Link key={to} to={to + search} aria-current={to === current ? 'page' : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty" role="status">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}
