import type { Findings, NearestSearch, Probe } from '../persistence/table/nearest.js';

type Run = (probes: Probe[]) => Promise<Findings>;

/**
 * Sends the single lookups that arrive together as one statement. A lookup joins only one that has not been sent, so
 * it still sees every batch that was acknowledged before it began.
 */
export class Gatherer {
  private readonly gathering = new Map<NearestSearch, { probes: Probe[]; findings: Promise<Findings> }>();

  async find(search: NearestSearch, probe: Probe, run: Run): Promise<Findings> {
    let group = this.gathering.get(search);
    if (!group) {
      const probes: Probe[] = [];
      const findings = new Promise((resolve) => setImmediate(resolve)).then(() => {
        this.gathering.delete(search);
        return run(probes);
      });
      this.gathering.set(search, (group = { probes, findings }));
    }
    const place = group.probes.push(probe) - 1;
    const { cursor, found } = await group.findings;
    return { cursor, found: [found[place] ?? null] };
  }
}
