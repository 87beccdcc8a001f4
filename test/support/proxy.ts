import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * A reverse proxy before `url`, until the test ends. Its `rule` may say of a request `lose`: the service gets it, and the
 * client a gateway's timeout; or `stall`: nobody gets anything. `struck` counts those.
 */
export async function startProxy(url) {
  const proxy = { origin: '', struck: 0, rule: (_request) => undefined };
  const server = createServer((incoming, outgoing) => {
    const fate = proxy.rule(incoming);
    if (fate) proxy.struck++;
    if (fate === 'stall') return;
    const { method, headers } = incoming;
    const forwarded = request(url + incoming.url, { method, headers }, (answer) => {
      if (fate !== 'lose') return answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      answer.resume();
      outgoing.writeHead(504, { 'Content-Type': 'text/html' }).end('<h1>504 Gateway Time-out</h1>');
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(proxy, { origin: `http://127.0.0.1:${server.address().port}` });
}
