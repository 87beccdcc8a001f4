/** A file's content, sent as it is. `fs.openAsBlob(path)` gives a `Blob` that is read only while it is sent. */
export type FileBody = string | Blob | Uint8Array;
