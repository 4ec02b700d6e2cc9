interface Props {
  refusal: string | null;
  retryPreviews: (() => void) | null;
}

export function Troubles({ refusal, retryPreviews }: Props) {
  return (
    <>
      {refusal && (
        <p class="alert" role="alert">
          {refusal}
        </p>
      )}
      {retryPreviews && (
        <div class="sp-note alert">
          <p role="alert">The preview could not be loaded. You can still make your move.</p>
          <button type="button" class="button small" onClick={retryPreviews}>
            Try again
          </button>
        </div>
      )}
    </>
  );
}
