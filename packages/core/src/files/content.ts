import { decodeText } from './decode.js';
import { extensionOf } from './paths.js';

export const MAX_FILE_BYTES = 1024 * 1024;

const ASSET_EXTENSIONS = new Set(
  `png jpg jpeg gif webp avif ico icns bmp tif tiff svg psd sketch pdf woff woff2 ttf otf eot mp3 mp4 m4a mov avi wav
  ogg webm flac zip gz tgz bz2 xz zst 7z rar tar jar war class wasm node so dll dylib exe bin o a pyc sqlite db map
  doc docx xls xlsx ppt pptx parquet npy npz pkl onnx safetensors lockb`
    .split(/\s+/)
    .map((extension) => `.${extension}`),
);

/** Images, archives and the like: they can be imported, but there is nothing in them to read. */
export function isAsset(path: string): boolean {
  return ASSET_EXTENSIONS.has(extensionOf(path));
}

const LONG_LINE = 2000;
const MINIFIABLE = /\.([cm]?[jt]sx?|css)$/;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\n)+[\w+/:-]/;

/** Most of the text stands on very long lines that are code, not one long string or path. */
function isMinified(path: string, text: string): boolean {
  if (/[.-]min\.([cm]?js|css)$/.test(path)) return true;
  if (text.length < LONG_LINE || !MINIFIABLE.test(path)) return false;
  let packed = 0;
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    if (end - start > LONG_LINE && text.slice(start, end).split(/[;{([]/, 51).length > 50) packed += end - start;
    start = end;
  }
  return packed > text.length * 0.8;
}

export type Content = { text: string; skipped?: undefined } | { text?: undefined; skipped: string };

export const OVERSIZED: Content = { skipped: 'oversized (larger than 1 MiB)' };

/** A file's text, or the reason to leave it unread. */
export function contentOf(path: string, bytes: Uint8Array, isCode: boolean): Content {
  if (bytes.length > MAX_FILE_BYTES) return OVERSIZED;
  const text = decodeText(bytes);
  if (text === undefined) return { skipped: 'binary' };
  if (isMinified(path, text)) return { skipped: 'minified' };
  if (!isCode && PRIVATE_KEY.test(text)) return { skipped: 'holds a private key' };
  return { text };
}
