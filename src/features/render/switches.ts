const MOST_HEAP_MB = 512;

/** Chromium ignores the names that it does not know. */
const DISABLED_FEATURES = [
  // A window's toolbar is itself a web page, which follows each navigation. That, and a new frame for each document,
  // took a third of the time.
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
  'RenderDocument',
  'SpareRendererForSitePerProcess',
  // This list replaces Playwright's, so it has to name what would change a request or hold up a navigation.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
];

export const SWITCHES = [
  // Traffic that is not intercepted, such as a WebSocket or the browser's own telemetry, must not reach the network.
  '--proxy-server=http://nowhere.invalid:1',
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--blink-settings=lazyLoadEnabled=false',
  '--disable-gpu',
  `--disable-features=${DISABLED_FEATURES.join()}`,
  `--js-flags=--max-old-space-size=${MOST_HEAP_MB}`,
];
