import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { BatchSummary } from '../model/batch.js';
import type { Freshness } from '../model/freshness.js';
import type { Reach } from '../model/reach.js';

const SECONDS = [0.002, 0.01, 0.05, 0.25, 1, 5, 30, 120, 600];
const DIMENSION_SERIES = /^\w+\{(?:.*,)?dimension="([^"]*)".*\n/gm;

/** The process has one set of its own figures, however many services it runs. */
let processMetrics: Registry | undefined;

/** This replica's figures, for Prometheus. No label holds a user's value. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();
  private readonly requests = this.histogram('http_request_duration_seconds', 'Requests.', [
    'method',
    'route',
    'status',
  ]);
  private readonly batches = this.histogram('batch_duration_seconds', 'Loads that ended.', ['dimension', 'status']);
  private readonly rows = this.counter('rows_total', 'Rows of applied loads.', ['dimension', 'kind']);
  private readonly lookups = this.counter('lookups_total', 'Keys looked up.', ['dimension', 'status']);
  private readonly reads = this.counter('reads_total', 'Reads that a standby may serve, by who did.', ['server']);
  readonly queued = this.gauge('queued_batches', 'Batches in the queue, of all replicas.', []);
  readonly connections = this.gauge('database_connections', 'Connections and waiting callers.', ['pool', 'state']);
  private readonly lastSuccess = this.gauge('last_success_timestamp_seconds', 'When a load was last applied.', [
    'dimension',
  ]);
  private readonly lastFailure = this.gauge('last_failure_timestamp_seconds', 'When a load last failed.', [
    'dimension',
  ]);
  private readonly overdue = this.gauge('overdue', '1 where no load has been applied for source.expectEvery.', [
    'dimension',
  ]);
  readonly contentType = this.registry.contentType;

  countRequest(method: string, route: string, status: number, seconds: number): void {
    this.requests.observe({ method, route, status }, seconds);
  }

  countBatch(
    dimension: string,
    { status, rows }: Pick<BatchSummary, 'status'> & Partial<BatchSummary>,
    seconds: number,
  ) {
    this.batches.observe({ dimension, status }, seconds);
    if (status === 'applied')
      for (const [kind, count] of Object.entries(rows ?? {})) this.rows.inc({ dimension, kind }, count);
  }

  countLookups(dimension: string, status: string, count: number): void {
    if (count > 0) this.lookups.inc({ dimension, status }, count);
  }

  countRead(server: 'primary' | 'standby'): void {
    this.reads.inc({ server });
  }

  /** Replaces what was known, so that a deleted dimension leaves no series behind. */
  setFreshness(dimensions: Iterable<[string, Freshness]>): void {
    for (const gauge of [this.lastSuccess, this.lastFailure, this.overdue]) gauge.reset();
    for (const [dimension, { lastSuccess, lastFailure, overdue }] of dimensions) {
      if (lastSuccess) this.lastSuccess.set({ dimension }, Date.parse(lastSuccess) / 1000);
      if (lastFailure) this.lastFailure.set({ dimension }, Date.parse(lastFailure) / 1000);
      this.overdue.set({ dimension }, Number(overdue));
    }
  }

  /** Without the series of the dimensions that are out of `reach`. */
  async text(reach: Reach): Promise<string> {
    if (!processMetrics) collectDefaultMetrics({ register: (processMetrics = new Registry()) });
    const all = await Registry.merge([this.registry, processMetrics]).metrics();
    return all.replace(DIMENSION_SERIES, (line, name: string) => (reach.has(name) ? line : ''));
  }

  private options(name: string, help: string, labelNames: string[]) {
    return { name: `dimkeeper_${name}`, help, labelNames, registers: [this.registry] };
  }

  private histogram(name: string, help: string, labels: string[]): Histogram {
    return new Histogram({ ...this.options(name, help, labels), buckets: SECONDS });
  }

  private counter(name: string, help: string, labels: string[]): Counter {
    return new Counter(this.options(name, help, labels));
  }

  private gauge(name: string, help: string, labels: string[]): Gauge {
    return new Gauge(this.options(name, help, labels));
  }
}
