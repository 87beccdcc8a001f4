import type { Version } from '../api/types';

const TONES = new Map(
  Object.entries({
    added: ['added', 'inserted', 'applied', 'current'],
    changed: ['changed', 'updated', 'running', 'queued', 'key'],
    removed: ['removed', 'failed', 'deleted', 'marked deleted'],
    warned: ['inferred', 'reverted', 'merged', 'overdue'],
  }).flatMap(([tone, words]) => words.map((word) => [word, tone] as const)),
);

/** One of the API's words, coloured by what it means. A word that the console does not know is grey. */
export function Badge({ word }: { word: string }) {
  return <span className={`badge ${TONES.get(word) ?? ''}`}>{word}</span>;
}

export function Marks({ version }: { version: Version }) {
  const marks = (['deleted', 'inferred', 'retired'] as const).filter((mark) => version[mark]);
  return marks.map((mark) => <Badge key={mark} word={mark} />);
}
