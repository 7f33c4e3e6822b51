const {chromium} = require('playwright-core');

/** One that can look up no host. */
exports.launch = executablePath =>
  chromium.launch({executablePath, args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND']});
