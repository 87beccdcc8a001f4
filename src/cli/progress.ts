import { SingleBar, type Params } from 'cli-progress';

const BAR_WIDTH = 24;
const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

function describe(label: string, { progress, value, total, startTime }: Params): string {
  const filled = Math.round(progress * BAR_WIDTH);
  const stage =
    value < total
      ? `${megabytes(value)} of ${megabytes(total)} MB sent`
      : `sent, the service is working (${Math.round((Date.now() - startTime) / 1000)} s)`;
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor(progress * 100)}% ${label}: ${stage}`;
}

/** A bar on standard error, which draws nothing unless that is a terminal. */
export function startProgress(label: string, bytes: number): SingleBar {
  const bar = new SingleBar({
    format: (_options, params) => describe(label, params),
    stream: process.stderr,
    clearOnComplete: true,
    // Cutting the line leaves the terminal's own settings alone, so Ctrl-C has nothing to restore.
    linewrap: true,
  });
  bar.start(bytes, 0);
  return bar;
}
