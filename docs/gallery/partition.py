def partition(items: list[int]) -> int:
    """Moves the last item to its sorted place, and says where that is."""
    pivot = items[-1]
    edge = 0
    for scan in range(len(items) - 1):
        if items[scan] < pivot:
            items[edge], items[scan] = items[scan], items[edge]
            edge += 1
    items[edge], items[-1] = items[-1], items[edge]
    return edge
