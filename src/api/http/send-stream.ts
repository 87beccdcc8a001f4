import type { Response } from 'express';

/**
 * Streams an answer, for a handler that takes `@Res()` and awaits this. The headers wait for the first chunk, so an
 * early failure is still a problem document. A later one resets the connection, so the body never looks whole.
 */
export async function sendStream(
  response: Response,
  headers: Record<string, string>,
  chunks: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    let step = await iterator.next();
    response.set(headers);
    for (; !step.done && !response.destroyed; step = await iterator.next()) {
      if (!response.write(step.value)) await drained(response);
    }
    response.end();
  } finally {
    await iterator.return?.();
  }
}

function drained(response: Response): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      response.off('drain', done).off('close', done);
      resolve();
    };
    response.on('drain', done).on('close', done);
  });
}
