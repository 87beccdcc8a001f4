import { App } from './app';
import { mount } from './mount';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/table.css';
import './styles/data.css';
import './styles/feedback.css';
import './styles/chart.css';
import './styles/timeline.css';

mount(<App />);
