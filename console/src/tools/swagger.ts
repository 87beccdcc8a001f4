import { apiKey } from '../api/api-key';
import { theme } from '../theme';
import './swagger.css';

declare const SwaggerUIBundle: (options: object) => { preauthorizeApiKey(scheme: string, key: string): void };

const ui = SwaggerUIBundle({
  dom_id: '#swagger-ui',
  url: '/openapi.json',
  deepLinking: true,
  // It would otherwise send the document's address to a validator on the internet.
  validatorUrl: null,
  // Its own is a link inside an operation's button. Opening an operation still puts it in the address.
  plugins: [{ components: { DeepLink: ({ text }: { text: unknown }) => text } }],
  onComplete() {
    const key = apiKey.get();
    if (key !== null) ui.preauthorizeApiKey('bearer', key);
  },
});

// Answers on the page were read with the last key, and their curl commands show it.
apiKey.subscribe(() => location.reload());

const showTheme = () => document.documentElement.classList.toggle('dark-mode', theme.get() === 'dark');
showTheme();
theme.subscribe(showTheme);
