//! Which of this computer's addresses a phone can reach.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// How the names of the interfaces of containers, virtual machines and private tunnels begin.
const VIRTUAL_PREFIXES: [&str; 19] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "lxc",
    "lxd",
    "cni",
    "podman",
    "bridge",
    "tun",
    "tap",
    "utun",
    "wg",
    "tailscale",
    "zt",
];

struct Interface {
    name: String,
    address: IpAddr,
    is_up: bool,
    is_point_to_point: bool,
}

/// Who can connect to an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    LocalNetwork,
    Internet,
    /// A tunnel, a container or a virtual machine.
    Virtual,
    ThisComputer,
}

impl Reach {
    fn of(address: IpAddr, is_virtual: bool) -> Self {
        match address {
            _ if address.is_loopback() => Self::ThisComputer,
            _ if is_virtual => Self::Virtual,
            IpAddr::V4(v4) if v4.is_private() || v4.is_link_local() => Self::LocalNetwork,
            // This range is used by carriers' NAT and by Tailscale.
            IpAddr::V4(v4) if matches!(v4.octets(), [100, 64..128, ..]) => Self::Virtual,
            IpAddr::V6(v6) if v6.is_unique_local() || v6.is_unicast_link_local() => {
                Self::LocalNetwork
            }
            _ => Self::Internet,
        }
    }
}

/// The addresses of a host that listens here, the likeliest for a phone first. There is always one.
pub fn reachable(listening: SocketAddr) -> Vec<(SocketAddr, Reach)> {
    let convert = |interface: if_addrs::Interface| Interface {
        address: interface.ip(),
        is_up: interface.is_oper_up(),
        is_point_to_point: interface.is_p2p(),
        name: interface.name,
    };
    choose(
        listening,
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(convert).collect(),
    )
}

fn choose(listening: SocketAddr, mut interfaces: Vec<Interface>) -> Vec<(SocketAddr, Reach)> {
    if !listening.ip().is_unspecified() {
        return vec![(listening, Reach::of(listening.ip(), false))];
    }
    // WSL 2 gives `lo` this address. Its `eth0` is then behind Windows, out of a phone's reach.
    let is_wsl = interfaces
        .iter()
        .any(|it| it.name == "lo" && it.address == Ipv4Addr::new(10, 255, 255, 254));
    interfaces.retain(|interface| {
        let is_usable = match interface.address {
            // An address that a computer gave itself means that it found no network.
            IpAddr::V4(v4) => !v4.is_link_local(),
            IpAddr::V6(v6) => listening.is_ipv6() && !v6.is_unicast_link_local(),
        };
        is_usable && interface.is_up && interface.name != "lo" && !interface.address.is_loopback()
    });
    let ranked = interfaces.iter().map(|interface| {
        let name = interface.name.to_lowercase();
        let octets = if let IpAddr::V4(v4) = interface.address { v4.octets() } else { [0; 4] };
        let is_virtual = interface.is_point_to_point
            || VIRTUAL_PREFIXES.iter().any(|start| name.starts_with(start))
            // Windows calls VirtualBox's adapter "Ethernet 2", so only its address gives it away.
            || octets == [192, 168, 56, 1]
            || is_wsl && octets[0] == 172;
        // At home the router has the address that ends in 1. A computer has it in a network of its own making.
        let is_own_network = octets[3] == 1;
        // Homes use 192.168 far more than containers do, and 172.16 far less. IPv6 comes last.
        let range = [192, 10, 172].iter().position(|&first| first == octets[0]).unwrap_or(3);
        let rank = (interface.address.is_ipv6(), is_own_network, range);
        (Reach::of(interface.address, is_virtual), rank, interface.address)
    });
    let mut ranked = Vec::from_iter(ranked.chain([(
        Reach::ThisComputer,
        Default::default(),
        [127, 0, 0, 1].into(),
    )]));
    ranked.sort();
    ranked
        .into_iter()
        .map(|(reach, _, address)| ((address, listening.port()).into(), reach))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `!` marks an interface that is down, and `>` one that is point to point.
    fn chosen(listening: &str, list: &str) -> Vec<String> {
        let interface = |entry: &str| {
            let (name, address) = entry.rsplit_once(' ').unwrap();
            let (is_up, is_point_to_point) = (!name.ends_with('!'), name.ends_with('>'));
            Interface {
                name: name.into(),
                address: address.parse().unwrap(),
                is_up,
                is_point_to_point,
            }
        };
        let all = choose(listening.parse().unwrap(), list.split(", ").map(interface).collect());
        all.iter().map(|(address, reach)| format!("{} {reach:?}", address.ip())).collect()
    }

    #[test]
    fn the_home_network_comes_before_containers_and_tunnels() {
        for (list, best) in [
            (
                "lo 127.0.0.1, docker0 172.17.0.1, wlp3s0 192.168.1.23, tailscale0 100.101.1.2",
                "192.168.1.23",
            ),
            ("utun3> 10.8.0.2, bridge100 192.168.64.1, en0 10.0.0.14, en0 fe80::1", "10.0.0.14"),
            (
                "vEthernet (WSL) 172.28.0.1, VirtualBox Host-Only 192.168.56.1, Wi-Fi 172.20.10.2",
                "172.20.10.2",
            ),
            ("Ethernet 2 192.168.56.1, Wi-Fi 192.168.178.20", "192.168.178.20"),
            ("Ethernet 3 192.168.137.1, Ethernet 2 192.168.56.1, Wi-Fi 10.0.0.14", "10.0.0.14"),
            ("lo 127.0.0.1, lo 10.255.255.254, eth1 192.168.1.9", "192.168.1.9"),
            ("eth0! 192.168.0.5, eth1 169.254.3.4, corp> 192.168.9.9, wlan0 10.1.1.7", "10.1.1.7"),
        ] {
            assert_eq!(chosen("0.0.0.0:1979", list)[0], format!("{best} LocalNetwork"), "{list}");
        }
    }

    #[test]
    fn each_address_says_who_can_reach_it() {
        let all = chosen(
            "0.0.0.0:1979",
            "wg0 10.9.0.1, eth0 203.0.113.7, eth0 2001:db8::7, lo 127.0.0.1",
        );
        assert_eq!(all, ["203.0.113.7 Internet", "10.9.0.1 Virtual", "127.0.0.1 ThisComputer"]);
        assert_eq!(chosen("0.0.0.0:1", "eth0! 192.168.0.5"), ["127.0.0.1 ThisComputer"]);
        let wsl = chosen("0.0.0.0:1", "lo 127.0.0.1, lo 10.255.255.254, eth0 172.27.4.9");
        assert_eq!(wsl, ["172.27.4.9 Virtual", "127.0.0.1 ThisComputer"]);
        assert_eq!(chosen("[::]:1", "eth0 fd00::7, eth0 10.0.0.1")[0], "10.0.0.1 LocalNetwork");
        assert_eq!(chosen("127.0.0.1:1", "eth0 192.168.0.5"), ["127.0.0.1 ThisComputer"]);
    }
}
