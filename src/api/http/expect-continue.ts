import type { IncomingMessage, Server, ServerResponse } from 'node:http';

const uninvited = new WeakMap<IncomingMessage, ServerResponse>();

/** Node would answer `Expect: 100-continue` at once. This leaves it to whatever reads the body. */
export function deferContinue(server: Server): void {
  server.on('checkContinue', (request: IncomingMessage, response: ServerResponse) => {
    uninvited.set(request, response);
    // Node hangs up after a refusal. Closing one side lets a client that did not wait read why.
    const { socket } = request;
    socket.destroySoon = () => void socket.end();
    server.emit('request', request, response);
  });
}

/** Whether the client holds its body back, so that a refusal now would spare it the upload. */
export const awaitsInvitation = (request: IncomingMessage) => uninvited.has(request);

/** Asks for the body, unless a check that runs beside its reader, as that of the parameters does, has refused it. */
export function inviteBody(request: IncomingMessage): void {
  const response = uninvited.get(request);
  if (!response) return;
  setImmediate(() => {
    if (!response.headersSent && uninvited.delete(request)) response.writeContinue();
  });
}
