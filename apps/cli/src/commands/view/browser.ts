import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { findProgram } from '@cograph/core/internal';

/** An opener either ends at once, or is itself the browser. */
const PATIENCE_MS = 1000;

function opener(platform: NodeJS.Platform): string[] | undefined {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  if (BROWSER) return BROWSER === 'none' ? undefined : [BROWSER];
  if (platform === 'darwin') return ['open'];
  if (platform === 'win32') return ['rundll32', 'url.dll,FileProtocolHandler'];
  if (WSL_DISTRO_NAME) return ['wslview'];
  // Without a screen, xdg-open would start a text browser, which cannot show the page.
  return DISPLAY || WAYLAND_DISPLAY ? ['xdg-open'] : undefined;
}

/** Whether a browser seems to have started. Having none is not an error. */
export async function openInBrowser(path: string, platform: NodeJS.Platform = process.platform): Promise<boolean> {
  const [name, ...args] = opener(platform) ?? [];
  const command = name && findProgram(name);
  if (!command) return false;
  const child = spawn(command, [...args, pathToFileURL(path).href], { detached: true, stdio: 'ignore' });
  let timer: NodeJS.Timeout | undefined;
  const opened = await new Promise<boolean>((settle) => {
    timer = setTimeout(settle, PATIENCE_MS, true);
    child.on('error', () => settle(false)).on('exit', (code) => settle(code === 0));
  });
  clearTimeout(timer);
  child.unref();
  return opened;
}
