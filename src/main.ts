#!/usr/bin/env node
import { Command } from 'commander';
import { addClientCommands } from './cli/commands.js';
import { SettingsError } from './config/settings-error.js';
import { VERSION } from './config/version.js';

const program = new Command('dimkeeper').description('Slowly changing dimensions on PostgreSQL.').version(VERSION);

program
  .command('serve')
  .description('start the service; it reads PORT, HOST, DATABASE_URL and DIMKEEPER_API_KEYS')
  .action(async () => {
    // The other commands start at once because they never load the server.
    const { serve } = await import('./serve.js');
    await serve().catch((error: unknown) => {
      if (error instanceof SettingsError) program.error(`dimkeeper: ${error.message}`);
      throw error;
    });
  });

addClientCommands(program);

await program.parseAsync();
