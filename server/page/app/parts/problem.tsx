export function Problem({ failure }: { failure: { message: string; hint: string } | null | undefined }) {
  if (!failure) return null;
  return (
    <p class="problem" role="alert">
      <strong>{failure.message}</strong> {failure.hint}
    </p>
  );
}
