/** Text for a parser, which takes whole rows from the front of `text` and leaves the rest there. */
export interface TextWindow {
  text: string;
  /** No more text will come. */
  isLast: boolean;
}

/** A row that spans many pieces is offered again only once the text has doubled, so its cost stays linear. */
export async function* textWindows(pieces: AsyncIterable<string>): AsyncGenerator<TextWindow> {
  let parts: string[] = [];
  let wanted = 0;
  for await (const piece of pieces) {
    parts.push(piece);
    wanted -= piece.length;
    if (wanted >= 0) continue;
    const window = { text: parts.join(''), isLast: false };
    yield window;
    parts = [window.text];
    wanted = window.text.length;
  }
  yield { text: parts.join(''), isLast: true };
}
