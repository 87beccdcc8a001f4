import { readSettings } from './config/read-settings.js';
import { createApp } from './create-app.js';

/** Runs the service as the environment says, until it is told to stop. */
export async function serve(): Promise<void> {
  const settings = readSettings(process.env);
  const app = await createApp(settings);
  app.enableShutdownHooks();
  await app.listen(settings.port, settings.host);
  console.log(JSON.stringify({ msg: 'listening', url: await app.getUrl() }));
}
