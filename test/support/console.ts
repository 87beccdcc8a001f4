import { useBrowser } from './browser.js';
import { useService } from './service.js';

/** A service with a key for each role, named as the role, and a browser on its console. */
export function useConsole(env = {}) {
  const service = useService({ DIMKEEPER_API_KEYS: 'admin:admin-key,write:write-key,read:read-key', ...env });
  const browse = useBrowser();
  return {
    service,
    admin: () => service.as('admin-key'),
    open: (path, { origin = service.url, ...options } = {}) => browse(origin + path, { key: 'admin-key', ...options }),
  };
}

/** The text of each cell of a table, by row, once it is there and no newer answer is on its way. */
export async function rowsOf(page, name) {
  const table = page.getByRole('table', { name, exact: true });
  await table.waitFor();
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  return table.evaluate(({ tBodies: [{ rows }] }) =>
    [...rows].map(({ cells }) => [...cells].map((cell) => cell.innerText.replace(/\s+/g, ' ').trim())),
  );
}

export const field = (page, label) => page.getByLabel(label, { exact: true });
export const pageText = (page) => page.locator('main').innerText();
