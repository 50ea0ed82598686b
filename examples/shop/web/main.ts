import { catalogScreen } from './catalog-screen';
import { checkoutScreen } from './checkout-screen';

const given = new URLSearchParams(location.search);
const email = given.get('email');
document.body.textContent = email ? await checkoutScreen(email, given.getAll('sku')) : await catalogScreen();
