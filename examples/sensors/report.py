"""Print a day's temperatures as CSV."""

import sensors


def format_row_internal(hour: int, count: int) -> str:
    return f"{hour:02}:00,{sensors.to_celsius(count):.1f}"


def print_report(hourly_counts: list[int]) -> None:
    print("time,celsius")
    for hour, count in enumerate(hourly_counts):
        print(format_row_internal(hour, count))


if __name__ == "__main__":
    print_report([352, 348, 371, 402])
