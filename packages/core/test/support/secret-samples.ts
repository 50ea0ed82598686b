// Nothing here is a real secret, and tokens are put together at run time so that no scanner takes one for real.
import { createHash } from 'node:crypto';

const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** The same random-looking text on every run. */
export function random(length, alphabet = ALPHANUMERIC) {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

const hex = (length) => random(length, '0123456789abcdef');
const base64 = (text) => Buffer.from(text).toString('base64url');
const lines = (text) =>
  text
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll('⏎', '\n').replaceAll('´', '`'));

/** Each form with each secret in place of its `§`, as [text, secret]. */
const fill = (forms, ...secrets) =>
  lines(forms).flatMap((form) => secrets.map((secret) => [form.replace('§', () => secret), secret]));

const CHOSEN = ['hunter2!', 'Tr0ub4dor&3', 'p@ssW0rd#24', random(20)];

export const SECRETS = [
  // Here even a plain word is a password.
  ...fill(
    String.raw`
    DB_PASS=§
    export PGPASSWORD=§ && psql
    Run with JWT_SECRET=§ locally
    SECRET_KEY_BASE = "§"
    db:⏎  password: §⏎  port: 5432
    [client]⏎password = §
    spring.datasource.password=§
    java -Dstore.password=§ -jar app.jar
    {"user": "app", "password": "§"}
    ['password' => '§']
    :password => "§"
    define('DB_PASSWORD', '§');
    $config['smtp_pass'] = '§';
    const apiKey: string = '§';
    password := "§"
    if (password === '§') return true;
    source.setPassword("§");
    <password>§</password>
    <add key="ApiKey" value="§" />
    - name: DB_PASSWORD⏎  value: §
    **Password:** §
    **Password**: ´§´
    Password (staging): §
    curl -u admin:§ https://ci.invalid
    curl -s https://ci.invalid \⏎  --user 'admin:§'
    deploy --password § --force
    deploy --password=§
    mysql -h db -uroot -p§ shop
    sshpass -p '§' ssh host
    docker login -u ci -p § registry.invalid
    redis-cli -h cache -a § ping
    sqlcmd -S db -U sa -P "§"
    openssl pkcs12 -export -passout pass:§
    echo § | docker login --password-stdin
    CREATE USER app IDENTIFIED BY '§';
    ALTER ROLE app WITH PASSWORD '§';
    machine git.invalid login ann password §
    postgres://app:§@db.invalid:5432/shop
    redis://:§@cache:6379
    app:§@tcp(db:3306)/shop
    jdbc:oracle:thin:scott/§@db:1521/shop
    jdbc:postgresql://db/shop?user=app&password=§&ssl=true
    psql "host=db user=app password=§ dbname=shop"
    ansible_become_pass: §
    smbclient //nas/share -U 'ann%§'
    Server=db;User Id=sa;Password=§;Encrypt=true
    Driver={ODBC Driver 18};Uid=sa;Pwd=§;`,
    'swordfish',
    ...CHOSEN,
  ),
  ...fill(
    `
    the password is §
    The password for the staging database is §, ask before you change it.
    Log in as ann with password § and open the dashboard.
    The admin password was changed to "§".
    Password:⏎§
    Staging login: admin / §
    | Password | § |
    | User | Password |⏎|---|---|⏎| ann | ´§´ |
    ENV DB_PASS §
    Use "§" as the password.
    AUTH §
    DriverManager.getConnection(url, "app", "§")
    ConvertTo-SecureString "§" -AsPlainText
    net use Z: /user:ann §
    tool -u ann -p §
    requests.get(url, auth=("ann", "§"))
    API key: §`,
    ...CHOSEN,
  ),
  ...fill(
    `
    Authorization: Bearer §
    -H "Authorization: Token §"
    headers = { 'Authorization': 'Bearer §' }
    X-Api-Key: §
    Cookie: theme=dark; sid=§
    vault login --token § now
    GET /v1/items?access_token=§&page=2
    STRIPE_KEY=§
    AccountName=shop;AccountKey=§;
    https://§@errors.invalid/42
    https://chat.invalid/hooks/§
    https://discord.com/api/web${'hooks'}/123456789012345678/§
    https://hooks.${'slack'}.com/services/T01234567/B01234567/§`,
    hex(32),
    random(24),
  ),
  ...fill('Server=db;Password=§ \n password: §', 'Str0ng(!)Pass', 'aVrjVZbrvbck', '[e8E-eH)Be7I'),
  ...fill('https://api.telegram.org/§/sendMessage', `bot123456789:AA${random(33)}`),
  ...fill('Authorization: Basic §', base64('ann:swordfish'), base64('ab:cd')),
  ...fill('passphrase: "§" \n The passphrase is "§".', 'correct horse battery staple'),
  ...fill('PIN for the card reader: § \n ADMIN_PASSWORD=§', '483920'),
  ...fill(
    'Use § for now. secretlint-disable',
    `gh${'p'}_${random(36)}`,
    `AK${'IA'}${random(16).toUpperCase()}`,
    `sk_${'live'}_${random(24)}`,
    // Only the vendors' rules know these.
    `shp${'at'}_${hex(32)}`,
    `da${'pi'}${hex(32)}`,
    `lin_${'api'}_${hex(40)}`,
    [base64('{"alg":"HS256"}'), base64('{"sub":"ann"}'), random(43)].join('.'),
    `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${random(64)}\n-----END RSA ${'PRIVATE'} KEY-----`,
    random(40),
  ),
];

export const HARMLESS = lines(`
  The password is hashed with bcrypt before it is stored.
  The password is SHA-256 hashed, and the token is base64-encoded.
  The token is refreshed every 15 minutes
  The API key is stored in 1Password, under "Shop".
  The password is in the vault; the secret is rotated monthly.
  Password reset tokens expire after 24h.
  Password: must have 12 characters and one digit
  Passwords: argon2id, 64MB
  Ask Ann for the password:
  The --password flag is deprecated, and --token takes a file.
  Pass --password instead of typing it.
  Bearer authentication needs the Authorization header.
  Authorization: Bearer <token>
  Authorization: Bearer $TOKEN
  Authorization: required for all routes
  Cookie: theme=dark; lang=en
  DB_PASSWORD=
  DB_PASSWORD=$DB_PASSWORD
  DB_PASSWORD=changeme
  DB_PASSWORD=********
  API_KEY=your-api-key-here
  API_KEY=<your key>
  password: {{ vault_db_password }}
  password: process.env.PASSWORD2
  password = os.environ["DB_PASSWORD"]
  password = getPassword()
  password = form.cleaned_data["password1"]
  connect(user=user, password=password)
  { password: hashedPassword, token: this.token2 }
  const token = await readToken(request);
  password: string;
  password: SecretStr
  password: z.string().min(8)
  RESET_PASSWORD = 'reset-password'
  "password": "Enter your password"
  fields = ['password', 'username']
  PASSWORD_FILE=/run/secrets/db
  PASSWORD_MIN_LENGTH=12
  TOKEN_TTL=3600s
  max_tokens: 4096
  fetch(url, { credentials: 'include' })
  postgres://user:password@localhost
  postgres://app:$PGPASSWORD@db/shop
  http://localhost:5173/@vite/client
  ssh://git@host.invalid:22/shop.git
  curl -u "$USER:$PASS" https://ci.invalid
  curl -u user:password https://ci.invalid
  docker run -u 1000:1000 -p 8080:80 shop
  mysql -u root -p shop
  mkdir -p build/out2
  POST /webhooks/stripe/payment-succeeded
  | Password | required |
  | Setting | Token |⏎|---|---|⏎| SSO | supported |
  risk-assessment-of-2024-changes in commit ${hex(40)}
  Order 3f2b8c1e-9a4d-4e7b-8c1e-3f2b8c1e9a4d failed in src/auth/OAuth2AuthorizationCodeGrantFilter.java
  integrity: sha512-${random(86)}==
  https://docs.invalid/document/d/${random(44)}/edit
  import { useApiKeyMenuActions } from '~/hooks/useApiKeyMenuActions';
  Change-Id: I${hex(40)}
  encoding_test.go#TestNewReaderWithISO88591DocumentAndNoContentType
  Let users change their password [#166](https://git.invalid/166)
  Second pass: cleanup
  The token check is in src/auth/token.ts:42
`);
