export function Badge({ status, children }: { status: string; children: string }) {
  return (
    <span class="badge" data-status={status}>
      {children}
    </span>
  );
}
