# Pure black, with the brightest colours.
version: 1
dark: true
colours:
  background: "#000000"
  panel: "#1a1a1a"
  cursor: "#003a80"
  text: "#ffffff"
  muted: "#d0d0d0"
  accent: "#66e0ff"
  pass: "#00ff66"
  fail: "#ff8080"
  blocked: "#ffe600"
  unproven: "#ff99ff"
