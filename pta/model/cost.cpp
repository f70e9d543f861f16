#include "pta/model/cost.hpp"

#include "pta/model/error.hpp"

namespace optempo {

void cost_overflow() {
  throw InputError{"cost overflow: a cost does not fit in 64 bits; use smaller rates and prices"};
}

}  // namespace optempo
