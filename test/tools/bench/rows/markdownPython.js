import { besideMdream } from '../besideMdream.js';

export default besideMdream('the Python docs', '/usr/share/doc/python3.11/html', 'python3.11-doc');
