import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Only its name matters: see `failOlderBackups`. */
export class BackupGuard1825000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE SEQUENCE dimkeeper.backup_guard_0');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('The guard has been renamed since. Restore a backup to go back.'));
  }
}
