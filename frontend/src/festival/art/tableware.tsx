export function Teapot() {
  return (
    <svg class="fest-tableware" viewBox="0 0 60 60" aria-hidden="true">
      <path d="M16 30C2 26 2 48 17 48" fill="none" stroke="#27709b" stroke-width="4" />
      <path d="M42 48c10-2 10-14 16-22-8-2-8 8-16 8z" fill="#27709b" />
      <path d="M19 56C6 44 14 22 30 22s24 22 11 34z" fill="#4f93b8" />
      <path d="M21 24q9-10 18 0z" fill="#27709b" />
      <path d="M30 17h.01M23 38h.01M36 36h.01M30 47h.01" stroke="#fff6e3" stroke-width="5" />
    </svg>
  );
}

export function Candle() {
  return (
    <svg class="fest-tableware" viewBox="0 0 60 60" aria-hidden="true">
      <circle class="fest-glow" cx="30" cy="15" r="15" />
      <ellipse cx="30" cy="53" rx="16" ry="5" fill="#b9822b" />
      <path d="M24 24h12v27q-6 4-12 0z" fill="#fff6e3" stroke="#d9b98a" />
      <path d="M30 5c8 10 5 17 0 17s-8-7 0-17z" fill="#f29b38" />
      <path d="M30 13c3 5 2 8 0 8s-3-3 0-8z" fill="#fff3c4" />
    </svg>
  );
}
