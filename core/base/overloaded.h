#pragma once

namespace dtlab {

/// Several lambdas as one, for std::visit. The compiler refuses it if some alternative has none.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace dtlab
