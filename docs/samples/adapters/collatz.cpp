#include <cstdio>

// Your own function would come from a header.
int steps(long long n) {
    int count = 0;
    for (; n > 1; count++) n = n % 2 ? 3 * n + 1 : n / 2;
    return count;
}

int main() {
    long long n;
    while (std::scanf(" [%lld]", &n) == 1) std::printf("%d\n", steps(n));
}
