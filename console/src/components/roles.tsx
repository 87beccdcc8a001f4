import { createContext, use, type ReactNode } from 'react';
import type { Caller, Role } from '../api/types';
import { useResource } from '../api/use-resource';
import { Loaded } from './loaded';
import { KeyNotice } from './problem-view';

const RANKS: Record<Role, number> = { read: 0, write: 1, admin: 2 };

const RoleContext = createContext<Role>('read');

/** Asks for a key where the service wants one, and tells the pages inside what it may do. */
export function WithRole({ children }: { children: ReactNode }) {
  const caller = useResource<Caller>('/v1/caller');
  return (
    <Loaded resource={{ ...caller, loading: false }}>
      {({ role }) => <RoleContext value={role}>{children}</RoleContext>}
    </Loaded>
  );
}

export function useMay(role: Role): boolean {
  return RANKS[use(RoleContext)] >= RANKS[role];
}

/** What is offered only to keys that may do it. */
export function Offered({ to, children }: { to: Role; children: ReactNode }) {
  return useMay(to) && children;
}

/** A page that a lesser key can reach only by its address. */
export function Restricted({ to, children }: { to: Role; children: ReactNode }) {
  if (useMay(to)) return children;
  return <KeyNotice title="Your key may not do this">This page needs a key with the role {to}.</KeyNotice>;
}
