// What C++ adds to debug information. A comment in capitals names its line for the tests.

namespace zoo {
enum class Diet : unsigned char { plants, meat = 200 };

struct Counted { int serial = 17; };

template <typename T, int N, typename... Rest> struct Pen {
    static constexpr int size = N;
    T places[N];
};

class Animal : public virtual Counted {
public:
    static int population;
    explicit Animal(Diet diet) : diet(diet) { population++; }
    int feed(const int &grams) const {
        return grams * (diet == Diet::meat); // FEED
    }
protected:
    Diet diet;
};
int Animal::population = 3;
}

using zoo::Animal;

int main() {
    Animal lion(zoo::Diet::meat);
    zoo::Pen<short, 2, char, long> pen = {{8, 9}};
    int zoo::Counted::*member = &zoo::Counted::serial;
    auto add = [&](int more) { return lion.feed(pen.places[0]) + more; };
    return add(pen.size) + lion.*member != 27;
}
