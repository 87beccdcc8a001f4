import pg from 'pg';

/** Silence is counted in ticks, so that a thread which was itself too busy to listen does not blame the database. */
const TICKS = 10;
const TICKS_BEFORE_ASKING = 3;

const hangUp = (client: pg.Client) => client.connection.stream.destroy(new Error('The database does not answer'));

/**
 * Tells a database that hangs from a statement that is long. When no connection has had an answer for a while, it asks
 * on a new one. If that gets none either, it hangs up on all, and `silent` holds until the database answers again.
 */
export class Watchdog {
  private readonly clients = new Set<pg.Client>();
  private readonly timer: NodeJS.Timeout;
  private quietTicks = 0;
  private asking: pg.Client | undefined;

  constructor(
    private readonly config: pg.ClientConfig,
    seconds: number,
    private readonly isInUse: () => boolean,
  ) {
    this.timer = setInterval(() => this.tick(), (seconds * 1000) / TICKS).unref();
  }

  get silent(): boolean {
    return this.quietTicks >= TICKS;
  }

  watch(client: pg.Client): void {
    this.clients.add(client);
    client.on('drain', () => (this.quietTicks = 0)).on('end', () => this.clients.delete(client));
  }

  stop(): void {
    clearInterval(this.timer);
    if (this.asking) hangUp(this.asking);
  }

  private tick(): void {
    if (!this.silent && !this.isInUse()) return;
    if (++this.quietTicks >= TICKS_BEFORE_ASKING && !this.asking) this.ask().catch(() => undefined);
    if (this.quietTicks % TICKS !== 0) return;
    this.clients.forEach(hangUp);
    // The next question gets a new connection, which may reach a server that has taken over.
    if (this.asking) hangUp(this.asking);
  }

  private async ask(): Promise<void> {
    const client = (this.asking = new pg.Client(this.config).on('error', () => undefined));
    try {
      await client.connect();
      // A pooler admits a client without asking the database.
      await client.query('SELECT 1');
      this.quietTicks = 0;
    } catch (error) {
      // A refusal, as of one connection too many, is an answer too.
      if (error instanceof pg.DatabaseError) this.quietTicks = 0;
    } finally {
      this.asking = undefined;
      await client.end();
    }
  }
}
