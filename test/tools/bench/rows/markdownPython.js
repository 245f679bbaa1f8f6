import { besideMdream } from '../besideMdream.js';
import { PYTHON_DOCS } from '../measure.js';

export default besideMdream('the Python docs', PYTHON_DOCS, 'python3.11-doc');
